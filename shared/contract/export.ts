import { z } from 'zod'
import { command, inRange } from './method'

export const exportFormats = ['txt', 'md', 'docx', 'epub'] as const
export type ExportFormat = (typeof exportFormats)[number]

export const exporting = {
  /** The chapters between two positions, by default all. With `perChapter` it is a ZIP of one file for each. */
  'export.file': command(
    inRange.extend({ format: z.enum(exportFormats), perChapter: z.boolean().default(false) }),
    z.object({ fileName: z.string(), base64: z.string(), chapters: z.int() }),
  ),
}
