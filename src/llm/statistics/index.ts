export { type BootstrapOptions, bootstrap, drawn, type Interval, quantile } from "./bootstrap.js";
export { accuracy, type Confusion, confusion, kappa, quadraticKappa } from "./categories.js";
export { kendall, mean, pearson, rmse, spearman, type Values } from "./correlation.js";
