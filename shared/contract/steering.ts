export const steering = {}
