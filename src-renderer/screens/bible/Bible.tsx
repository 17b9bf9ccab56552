import './bible.css'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { bibleFormats, type BibleFormat } from '@shared/contract/bible-file'
import { assertImportable } from '@shared/contract/exchange'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { Menu } from '../../ui/Menu'
import { toast } from '../../ui/Toasts'
import { View } from '../../ui/View'
import { base64Of, chooseFiles, saveFile, type ChosenFile } from '../exchange/files'
import { ChapterSlider } from '../memory/as-of'
import { Entries } from './Entries'
import { Events } from './Events'
import { NarrativeState, Notes } from './Notes'
import { Relations } from './Relations'
import { Types } from './Types'

const parts = {
  entries: Entries,
  relations: Relations,
  events: Events,
  state: NarrativeState,
  notes: Notes,
  types: Types,
}

export function Bible() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [part, setPart] = useState<keyof typeof parts>('entries')
  const Part = parts[part]

  async function importFile([chosen]: ChosenFile[]): Promise<void> {
    if (!chosen) return
    assertImportable(chosen.file.size)
    const file = { fileName: chosen.name, base64: await base64Of(chosen.file) }
    const { warnings, ...added } = await call('bibleFile.read', { workId, ...file })
    toast([t('bible.imported', added), ...warnings.slice(0, 3)].join(' '), {
      tone: warnings.length > 0 ? 'alert' : 'good',
    })
  }
  const exportAs = (format: BibleFormat) => act(async () => saveFile(await call('bibleFile.write', { workId, format })))

  return (
    <View
      label={t('views.bible')}
      value={part}
      onChange={setPart}
      options={(Object.keys(parts) as (typeof part)[]).map((each) => [each, t(`bible.part.${each}`)])}
      tools={
        <>
          <Menu
            label={t('bible.file')}
            items={[
              [
                t('bible.import'),
                () => chooseFiles('file', (files) => act(() => importFile(files)), '.json,.csv,.tsv,.txt'),
              ],
              ...bibleFormats.map((format) => [t(`bible.export.${format}`), () => exportAs(format)] as const),
            ]}
          />
          {part !== 'types' && <ChapterSlider />}
        </>
      }
    >
      <Part />
    </View>
  )
}
