const objects = { kettle: "pot" };
const hot = [["hot", "kettle"]];

export default {
  demonstrate: () => ({ objects, trace: [[], hot] }),
  reach: ({ from, to }) => (to.length < from.length ? { reached: false, trace: [from] } : { reached: true, trace: [from, to] }),
};
