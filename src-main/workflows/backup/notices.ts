import { existsSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Notice } from '@shared/contract/backup'
import type { Library } from '../../store/library'
import { freeMegabytes } from '../../store/postgres/reserve'
import type { Backups } from './backups'

/** The names that syncing programs give their folders. */
const folderNames: [service: string, name: RegExp][] = [
  ['Dropbox', /^Dropbox($|[ -])/i],
  ['OneDrive', /^OneDrive($|[ -])/i],
  ['iCloud', /^(Mobile Documents|iCloud ?Drive)$/i],
  ['Google Drive', /^(Google ?Drive($|-)|My Drive$|我的云端硬盘$)/i],
  ['坚果云', /^(Nutstore( Files)?|(我的)?坚果云)$/i],
  ['百度网盘', /^(BaiduSyncdisk|百度网盘同步空间)$/i],
  ['WPS', /^(WPS Cloud Files|WPSDrive|WPS云盘)$/i],
  ['Nextcloud', /^(Nextcloud|ownCloud)$/i],
  ['Synology Drive', /^Synology ?Drive/i],
  ['CloudStorage', /^CloudStorage$/],
]

/** What they leave at the top of a folder of any name. */
const markers: [service: string, name: string][] = [
  ['Dropbox', '.dropbox.cache'],
  ['Syncthing', '.stfolder'],
]

/** The service that seems to sync this folder. It would copy a running database's files at different moments. */
export async function cloudServiceOf(folder: string): Promise<string | undefined> {
  for (let at = await realpath(folder).catch(() => folder); at !== dirname(at); at = dirname(at)) {
    const [service] =
      folderNames.find(([, name]) => name.test(basename(at))) ??
      markers.find(([, name]) => existsSync(join(at, name))) ??
      []
    if (service) return service
  }
  return undefined
}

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
