import type { z } from 'zod'
import type { Cause } from './error-codes/causes'
import type { FileErrorCode } from './error-codes/files'
import type { ModelErrorCode } from './error-codes/models'
import type { WritingErrorCode } from './error-codes/writing'
import type { SteeringErrorCode } from './error-codes/steering'
import type { CraftErrorCode } from './error-codes/craft'
import type { PlanningErrorCode } from './error-codes/planning'
import type { SafetyErrorCode } from './error-codes/safety'
import type { ParsingErrorCode } from './error-codes/parsing'
import type { LedgerErrorCode } from './error-codes/ledger'

export type ErrorCode =
  | 'invalid_input'
  | 'unknown_method'
  | 'not_found'
  | 'internal'
  | 'cancelled'
  | 'unreachable'
  | 'interrupted'
  | 'name_taken'
  | FileErrorCode
  | ModelErrorCode
  | WritingErrorCode
  | SteeringErrorCode
  | CraftErrorCode
  | PlanningErrorCode
  | SafetyErrorCode
  | ParsingErrorCode
  | LedgerErrorCode
  // The library
  | 'library_in_use'
  | 'library_too_new'
  | 'library_unavailable'
  // The chapter loop
  | 'chapter_locked'
  | 'chapter_empty'
  | 'busy'
  | 'already_decided'
  | 'draft_incomplete'
  | 'target_changed'
  | 'blocked'
  | 'quote_missing'
  // Memory
  | 'bad_value'
  | 'field_locked'
  | 'circular'
  | 'would_reveal'

/** An error as it crosses the contract and as it is stored. `message` is English; the window words `code` itself. */
export interface Failure {
  code: ErrorCode
  message: string
  details?: Record<string, string | number> & { why?: Cause }
}

/** An error whose cause the author can be told. Any other is a fault of ours and is reported as `internal`. */
export class FubiError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: Failure['details'],
  ) {
    super(message)
  }

  static from({ code, message, details }: Failure): FubiError {
    return new FubiError(code, message, details)
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export function toFailure(error: unknown): Failure {
  if (!(error instanceof FubiError)) return { code: 'internal', message: messageOf(error) }
  return { code: error.code, message: error.message, ...(error.details && { details: error.details }) }
}

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new FubiError('not_found', `No such ${what}.`)
  return value
}

/** A schema's first few objections: in its own words, and the fields that they are about. */
export function faultsOf({ issues }: z.ZodError): { message: string; fields: string } {
  const first = issues.slice(0, 3)
  const fields = first.flatMap((issue) => (issue.code === 'unrecognized_keys' ? issue.keys : issue.path.join('.')))
  return {
    message: first.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': ')).join('; '),
    fields: fields.filter(Boolean).join(', ') || '{ }',
  }
}

/** The value as the schema reads it. What does not fit is refused, by its first few faults. */
export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value)
  if (parsed.success) return parsed.data
  const { message, fields } = faultsOf(parsed.error)
  const [issue] = parsed.error.issues
  const refusal = (details: Failure['details']) => new FubiError('invalid_input', message, details)
  if (issue?.code === 'too_small' && issue.origin === 'string') throw refusal({ why: 'blank' })
  if (issue?.code === 'too_big' && issue.origin === 'string')
    throw refusal({ why: 'too_long', limit: Number(issue.maximum) })
  throw refusal({ why: 'unfit', fields })
}
