import { FileInput } from 'lucide-react'
import { useState } from 'react'
import { bibleFormats, type BibleFormat } from '@shared/file-formats'
import type { Input } from '@shared/contract'
import type { Meaning, UnknownWord } from '@shared/contract/bible-file'
import { assertImportable } from '@shared/contract/files'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { saveFile } from '../../ui/download'
import { Menu } from '../../ui/Menu'
import { toast } from '../../ui/Toasts'
import { base64Of, chooseFiles, type ChosenFile } from '../files/choose'
import { MeaningsDialog } from './MeaningsDialog'

type SavedFile = Input<'bibleFile.unknown'>

/** Reads a bible from a file, and writes this one to a file. */
export function FileMenu() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [asking, setAsking] = useState<{ file: SavedFile; unknown: UnknownWord[] }>()

  async function importFile([chosen]: ChosenFile[]): Promise<void> {
    if (!chosen) return
    assertImportable(chosen.file.size)
    const file = { workId, fileName: chosen.name, base64: await base64Of(chosen.file) }
    const unknown = await call('bibleFile.unknown', file)
    if (unknown.length > 0) setAsking({ file, unknown })
    else await store(file, [])
  }

  async function store(file: SavedFile, meanings: Meaning[]): Promise<void> {
    const added = await call('bibleFile.read', { ...file, meanings })
    const doubts = [
      added.unlisted && t('bible.importedUnlisted', { count: added.unlisted }),
      added.unquoted && t('bible.importedUnquoted', { count: added.unquoted }),
    ].filter(Boolean)
    toast([t('bible.imported', added), ...doubts].join(' '), { tone: doubts.length > 0 ? 'alert' : 'good' })
  }
  const exportAs = (format: BibleFormat) => act(async () => saveFile(await call('bibleFile.write', { workId, format })))

  return (
    <>
      <Menu
        icon={FileInput}
        label={t('bible.file')}
        items={[
          [
            t('bible.import'),
            () => chooseFiles('file', (files) => act(() => importFile(files)), '.json,.csv,.tsv,.txt'),
          ],
          ...bibleFormats.map((format) => [t(`bible.export.${format}`), () => exportAs(format)] as const),
        ]}
      />
      {asking && (
        <MeaningsDialog
          unknown={asking.unknown}
          onImport={(meanings) => store(asking.file, meanings)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </>
  )
}
