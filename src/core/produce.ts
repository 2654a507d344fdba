import { Immer } from "immer";

/**
 * immer's `produce`, for revising a model, a belief or an assessment outside a hot loop. It does not freeze,
 * since results reach users' programs, which may sort or edit them.
 */
export const produce: Immer["produce"] = new Immer({ autoFreeze: false }).produce;
