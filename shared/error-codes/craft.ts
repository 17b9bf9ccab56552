export type CraftErrorCode = never
