export const craft = {}
