import { z } from 'zod'
import { archiveContents } from '@shared/contract/safety'

export const manifestName = 'manifest.json'
export const tableEntry = (table: string): string => `tables/${table}.tsv`

/** The layout of the archive itself. The tables' own format is `migrations`. */
export const layout = 1

export const manifestSchema = archiveContents.extend({
  fubiArchive: z.int(),
  migrations: z.array(z.string()).min(1),
  /** Each table's columns, in the order of its file. */
  tables: z.record(z.string(), z.array(z.string()).min(1)),
  /** The SHA-256 of every other entry. */
  files: z.record(z.string(), z.string()),
})
export type Manifest = z.infer<typeof manifestSchema>

export interface Control {
  signal: AbortSignal
  /** From 0 to 1. */
  progress: (share: number) => void
}

/** The control of one stretch of a longer task. */
export const stretchOf = ({ signal, progress }: Control, from: number, to: number): Control => ({
  signal,
  progress: (share) => progress(from + (to - from) * share),
})
