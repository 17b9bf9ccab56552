export const parsing = {}
