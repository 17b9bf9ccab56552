import { z } from 'zod'
import { FubiError } from '../errors'
import { chapterSummary } from './chapters'
import { command, id, name } from './method'

export const importLimits = { bytes: 100 * 1024 * 1024, chapters: 20_000 }

export function assertImportable(bytes: number): void {
  if (bytes <= importLimits.bytes) return
  throw new FubiError('file_too_large', `The file is larger than the limit of ${importLimits.bytes / 2 ** 20} MB.`)
}

const warning = z.object({
  kind: z.enum(['no_headings', 'repeated_number', 'gap', 'huge_chapter', 'damaged_characters']),
  /** The chapter's heading, where the warning is about one. */
  heading: z.string().nullable(),
  message: z.string(),
})
export type ImportWarning = z.infer<typeof warning>

export const exchange = {
  /** Makes a new work of a text file, all or nothing. `work` is null for a dry run. */
  'import.text': command(
    z.strictObject({
      fileName: name,
      base64: z.string(),
      title: name.optional(),
      dryRun: z.boolean().default(false),
    }),
    z.object({
      work: z.object({ id, title: z.string() }).nullable(),
      chapters: z.array(chapterSummary),
      warnings: z.array(warning),
    }),
  ),
}
