import type { Notice } from '@shared/contract/safety'
import type { Library } from '../../store/library'
import { freeMegabytes } from '../../store/postgres/reserve'
import type { Backups } from './backups'
import { cloudServiceOf } from './cloud-folders'

const lowMegabytes = 200

/** What threatens the library now, the most pressing first. Needs no database. */
export async function noticesOf({ location, link, concerns }: Library, backups: Backups): Promise<Notice[]> {
  const notices: Notice[] = []
  if (link.fault) notices.push({ kind: 'offline', failure: link.fault })
  if (backups.failure) notices.push({ kind: 'backupFailed', failure: backups.failure })
  if (!location.databaseUrl) {
    const free = await freeMegabytes(location.folder)
    if (free < lowMegabytes) notices.push({ kind: 'diskLow', detail: free.toFixed(0) })
    const service = await cloudServiceOf(location.folder)
    if (service) notices.push({ kind: 'cloudFolder', detail: service })
  }
  if (concerns.unsafeSettings) notices.push({ kind: 'noFsync', detail: concerns.unsafeSettings })
  if (concerns.lastOpened && Date.now() < Date.parse(concerns.lastOpened))
    notices.push({ kind: 'clockBehind', detail: concerns.lastOpened })
  return notices
}
