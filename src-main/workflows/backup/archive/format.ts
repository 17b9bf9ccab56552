import { z } from 'zod'
import { archiveContents } from '@shared/contract/backup'

export const manifestName = 'manifest.json'
export const tableEntry = (table: string): string => `tables/${table}.tsv`

/** The version of the archive's own layout. The format of its tables is given by `migrations`. */
export const layoutVersion = 1

export const manifestSchema = archiveContents.extend({
  fubiArchive: z.int(),
  migrations: z.array(z.string()).min(1),
  /** Each table's columns, in the order of its file. */
  tables: z.record(z.string(), z.array(z.string()).min(1)),
  /** The SHA-256 of every other entry. */
  files: z.record(z.string(), z.string()),
})
export type Manifest = z.infer<typeof manifestSchema>

/** How a long task is cancelled, and how it reports its progress. */
export interface Control {
  signal: AbortSignal
  /** From 0 to 1. */
  progress: (share: number) => void
}

/** The control for one phase of a task. Its progress from 0 to 1 is reported as `from` to `to` of the whole. */
export const phaseOf = ({ signal, progress }: Control, from: number, to: number): Control => ({
  signal,
  progress: (share) => progress(from + (to - from) * share),
})
