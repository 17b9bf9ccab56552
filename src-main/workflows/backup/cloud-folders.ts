import { existsSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'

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
