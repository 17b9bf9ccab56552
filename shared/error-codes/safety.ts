export type SafetyErrorCode = never
