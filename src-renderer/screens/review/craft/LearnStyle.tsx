import { FileUp } from 'lucide-react'
import { useState } from 'react'
import { styleLimits } from '@shared/contract/style'
import { clip } from '@shared/prose/text'
import { useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Dialog } from '../../../ui/Dialog'
import { TextArea } from '../../../ui/Field'
import { Segments } from '../../../ui/Segments'
import { Tick } from '../../../ui/Tick'
import { listOf } from '../../../ui/words'
import { chooseFiles, manuscriptTypes, toUploads, type ChosenFile } from '../../files/choose'
import { Price } from '../../jobs/Price'
import { useChapterRange } from '../../memory/ChapterField'
import { useHasModel } from '../../models/needs-model'

const sources = ['chapters', 'files', 'pasted'] as const
const usualChapters = 20

export function LearnStyle({ merges, onClose }: { merges: boolean; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, chapters, writtenTo } = useWork()
  const hasModel = useHasModel()
  const range = useChapterRange(writtenTo - usualChapters + 1, writtenTo)
  const [source, setSource] = useState<(typeof sources)[number]>(writtenTo > 0 ? 'chapters' : 'pasted')
  const [files, setFiles] = useState<{ label: string; text: string }[]>([])
  const [pasted, setPasted] = useState('')
  const [describe, setDescribe] = useState(false)
  const [afresh, setAfresh] = useState(false)
  const [reading, run] = useAction()

  const written = chapters.slice(range.from - 1, range.to).filter(({ kind, length }) => kind !== 'front' && length > 0)
  const stride = Math.ceil(written.length / styleLimits.samples)
  const lessons = {
    workId,
    describe,
    chapterIds: source === 'chapters' ? written.filter((_, at) => at % stride === 0).map(({ id }) => id) : [],
    samples:
      source === 'files' ? files : source === 'pasted' ? [{ label: clip(pasted.trim(), 12) || '…', text: pasted }] : [],
  }
  const given = lessons.chapterIds.length > 0 || lessons.samples.some(({ text }) => text.trim())
  const quote = useRead('style.quote', lessons, { enabled: describe, gcTime: 0 })

  async function read(chosen: ChosenFile[]): Promise<void> {
    setFiles([])
    const samples = []
    for (const file of await toUploads(chosen)) samples.push(await call('style.readFile', file))
    setFiles(samples)
  }
  const learn = () => call('style.learn', { ...lessons, afresh })

  return (
    <Dialog
      title={t('style.learn')}
      onClose={onClose}
      submit={{ label: t('style.begin'), run: learn, disabled: reading || !given }}
    >
      <div>
        <Segments
          label={t('style.samples')}
          value={source}
          options={sources.map((each) => [each, t(`style.source.${each}`)])}
          onChange={setSource}
        />
      </div>
      {source === 'chapters' && range.fields}
      {source === 'files' && (
        <div className="row">
          <Button
            icon={FileUp}
            busy={reading}
            onClick={() => chooseFiles('files', (chosen) => run(() => read(chosen)), manuscriptTypes)}
          >
            {t('style.chooseFiles')}
          </Button>
          <span className="one-line">{listOf(files.map(({ label }) => label))}</span>
        </div>
      )}
      {source === 'pasted' && (
        <TextArea
          label={t('style.source.pasted')}
          rows={8}
          value={pasted}
          onChange={({ target }) => setPasted(target.value)}
        />
      )}
      <p className="muted">{t('style.learnHint')}</p>
      {merges && <Tick label={t('style.afresh')} checked={afresh} onChange={setAfresh} />}
      {hasModel && <Tick label={t('style.describe')} checked={describe} onChange={setDescribe} />}
      {describe && given && <Price quote={quote.data} error={quote.error} />}
    </Dialog>
  )
}
