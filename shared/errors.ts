import type { z } from 'zod'
import type { BroadCode, Cause, ErrorCode } from './error-codes'

export type { ErrorCode }

/** What fills the window's phrase. `said` is shown after it: another program's own words, or a file's name. */
type Details = Record<string, string | number>

/** An error as it crosses the contract and as it is stored. `message` is English; the window words `code` itself. */
export interface Failure {
  code: ErrorCode
  message: string
  details?: Details & { why?: Cause }
}

type Telling =
  | [code: Exclude<ErrorCode, BroadCode>, message: string, details?: Details]
  | [code: ErrorCode, message: string, details: Details & { why: Cause }]

/** An error whose cause the author can be told. Any other is a fault of ours and is reported as `internal`. */
export class FubiError extends Error {
  readonly code: ErrorCode
  readonly details: Failure['details']

  constructor(...[code, message, details]: Telling) {
    super(message)
    this.code = code
    this.details = details
  }

  static from({ code, message, details }: Failure): FubiError {
    return new FubiError(...([code, message, details] as Telling))
  }
}

/** Refuses input that an author can give in the window. */
export const invalid = (why: Cause, message: string, details?: Details): FubiError =>
  new FubiError('invalid_input', message, { ...details, why })

/** Refuses what the window does not offer: a program's call, a command's arguments, or an act on an outdated screen. */
export const misuse = (message: string): FubiError => invalid('misuse', message)

export const unreadable = (file: string, error: unknown): FubiError =>
  invalid('unreadable', `Cannot read ${file}: ${messageOf(error)}`, { file })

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

/** The options of a schema's refinement that an author can fail. */
export const because = (why: Cause, error: string) => ({ error, params: { why } })

function causeOf(issue: z.core.$ZodIssue | undefined): [Cause, Details?] | undefined {
  if (issue?.code === 'too_small') {
    if (issue.origin === 'string') return ['blank']
    if (issue.origin === 'array') return ['none_chosen']
    return [issue.inclusive ? 'at_least' : 'above', { limit: Number(issue.minimum) }]
  }
  if (issue?.code === 'too_big') {
    const why = issue.origin === 'string' ? 'too_long' : issue.origin === 'array' ? 'too_many' : 'at_most'
    return [why, { limit: Number(issue.maximum) }]
  }
  if (issue?.code === 'invalid_type' && issue.expected === 'int') return ['whole_number']
  if (issue?.code === 'invalid_format' && issue.format === 'url') return ['provider_address']
  return issue?.code === 'custom' && issue.params?.why ? [issue.params.why as Cause] : undefined
}

/** The value as the schema reads it. What does not fit is refused, by its first few faults. */
export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value)
  if (parsed.success) return parsed.data
  const { message, fields } = faultsOf(parsed.error)
  const [why, details] = causeOf(parsed.error.issues[0]) ?? ['unfit', { fields }]
  throw invalid(why, message, details)
}
