import { z } from 'zod'
import { languages } from '../prose/text'
import { appearance } from './library'
import { command, done, failure, id, inWork, nothing, query } from './method'

const path = z
  .string()
  .trim()
  .min(1)
  .max(4096)
  .regex(/^[^\0]*$/)

export const backupReasons = ['daily', 'upgrade', 'manual', 'work'] as const
const listedBackup = z.object({ file: path, createdAt: z.string(), reason: z.enum(backupReasons), bytes: z.int() })
export type Backup = z.infer<typeof listedBackup>

/** What an archive says of itself. */
export const archiveContents = z.object({
  createdAt: z.iso.datetime(),
  appVersion: z.string(),
  scope: z.enum(['library', 'work']),
  works: z.array(
    z.object({
      id,
      title: z.string(),
      chapters: z.int(),
      length: z.int(),
      language: z.enum(languages),
      trashed: z.boolean(),
    }),
  ),
})
export type ArchiveContents = z.infer<typeof archiveContents>

const inspected = archiveContents.extend({
  /** Those of its works that the library has now. */
  present: z.array(id),
  /** Where calls would go if its settings were taken. */
  providers: z.array(z.object({ name: z.string(), url: z.string() })),
})
export type InspectedArchive = z.infer<typeof inspected>

const restored = z.object({
  /** `beside` marks a copy, with new ids, of a work that was there already. `trashed` is only in a whole library. */
  works: z.array(z.object({ id, title: z.string(), beside: z.boolean(), trashed: z.literal(true).optional() })),
})
export type Restored = z.infer<typeof restored>

const notice = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['offline', 'backupFailed']), failure }),
  z.object({ kind: z.enum(['cloudFolder', 'clockBehind', 'noFsync', 'diskLow']), detail: z.string() }),
])
export type Notice = z.infer<typeof notice>

const storage = z.object({
  folder: path,
  /** The author's own server, without its password. */
  server: z.string().nullable(),
  /** Whether FUBI_DATABASE_URL names it, so that it cannot be changed from here. */
  fixed: z.boolean(),
  appearance,
  /** Why the library did not open. */
  failure: failure.nullable(),
  /** The newest sound backup, where that failure is one that a backup would mend. */
  rescue: archiveContents.extend({ file: path }).nullable(),
})
export type Storage = z.infer<typeof storage>

const backups = z.object({
  folder: path,
  chosen: z.boolean(),
  backups: z.array(listedBackup),
  running: z.object({ task: z.enum(['backup', 'restore', 'purge']), share: z.number() }).nullable(),
})

export const backup = {
  'backups.status': query(nothing, backups, ['backups']),
  /** Without `file`, into the backup folder. Without `workId`, the whole library. */
  'backups.create': command(
    z.strictObject({ file: path.optional(), workId: id.optional() }),
    archiveContents.extend({ file: path, bytes: z.int() }),
  ),
  /** The daily backup, if it is due and the library is over a day old. For a host that does not stay open. */
  'backups.catchUp': command(nothing, done),
  'backups.inspect': command(z.strictObject({ file: path }), inspected),
  /** Only adds. `settings` takes the providers, prompts and the like that the library lacks; by default, with no `workIds`. */
  'backups.restore': command(
    z.strictObject({ file: path, workIds: z.array(id).optional(), settings: z.boolean().optional() }),
    restored,
  ),
  'backups.cancel': command(nothing, done),
  'backups.setFolder': command(z.strictObject({ folder: path.nullable() }), done),
  'safety.notices': query(nothing, z.array(notice), ['backups']),
  /** Deletes a work that is in the bin, for good. */
  'purge.work': command(inWork, done),
  'verify.run': command(nothing, z.object({ problems: z.array(z.string()) })),

  // These outlast any one opening of the library, so the host's keeper answers them.
  'storage.status': query(nothing, storage, ['backups']),
  'storage.reopen': command(nothing, done),
  /** Sets aside a database that will not start, and fills a new one from an archive: by default, `rescue`. */
  'storage.recover': command(z.strictObject({ file: path.optional() }), restored.extend({ setAside: path.nullable() })),
  /** To the author's own server, or with null back to the folder. `bring` takes the library's contents along. */
  'storage.move': command(
    z.strictObject({
      server: z.strictObject({ url: path, password: z.string().max(1000).default('') }).nullable(),
      bring: z.boolean().default(true),
    }),
    done,
  ),
  /** Asks the author, in the system's own dialog. Null if they choose nothing, or the host has no such dialog. */
  'storage.choose': command(z.strictObject({ what: z.enum(['folder', 'archive']) }), path.nullable()),
}
