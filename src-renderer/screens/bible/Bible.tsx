import './bible.css'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { FubiError, messageOf } from '@shared/errors'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { Menu } from '../../ui/Menu'
import { Segments } from '../../ui/Segments'
import { toast } from '../../ui/Toasts'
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

function parseFile(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new FubiError('invalid_input', messageOf(error))
  }
}

export function Bible() {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  const [part, setPart] = useState<keyof typeof parts>('entries')
  const Part = parts[part]

  function importFile(): void {
    const picker = Object.assign(document.createElement('input'), { type: 'file', accept: '.json' })
    picker.onchange = () =>
      act(async () => {
        const { warnings, ...added } = await call('bible.import', {
          workId,
          file: parseFile((await picker.files?.[0]?.text()) ?? ''),
        })
        toast([t('bible.imported', added), ...warnings.slice(0, 3)].join(' '), {
          tone: warnings.length > 0 ? 'alert' : 'good',
        })
      })
    picker.click()
  }
  async function exportFile(): Promise<void> {
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(await call('bible.export', { workId }), null, 2)], { type: 'application/json' }),
    )
    Object.assign(document.createElement('a'), { href, download: `${work.title}.bible.json` }).click()
    setTimeout(() => URL.revokeObjectURL(href), 60_000)
  }

  return (
    <main className="work-view">
      <div className="view-bar">
        <Segments
          label={t('views.bible')}
          value={part}
          onChange={setPart}
          options={(Object.keys(parts) as (typeof part)[]).map((each) => [each, t(`bible.part.${each}`)])}
        />
        <Menu
          label={t('bible.file')}
          items={[
            [t('bible.import'), importFile],
            [t('bible.export'), () => act(exportFile)],
          ]}
        />
        {part !== 'types' && <ChapterSlider />}
      </div>
      <Part />
    </main>
  )
}
