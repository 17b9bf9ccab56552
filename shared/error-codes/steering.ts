export type SteeringErrorCode = never
