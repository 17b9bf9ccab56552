export type PlanningErrorCode = never
