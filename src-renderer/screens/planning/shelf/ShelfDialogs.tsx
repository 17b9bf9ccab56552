import { useState, type Ref } from 'react'
import type { ShelfItem } from '@shared/contract/shelf'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Dialog, type FormValues } from '../../../ui/Dialog'
import { SelectField, TextArea, TextField } from '../../../ui/Field'
import { Price } from '../../jobs/Price'
import { keepingPrevious } from '../../memory/as-of'
import { NeedsModel } from '../../models/needs-model'

interface Props {
  item: ShelfItem
  onClose: () => void
}

/** The text, with the first place that holds `words` marked. */
export function Marked({ text, words, onMark }: { text: string; words: string; onMark?: Ref<HTMLElement> }) {
  const start = words ? text.toLowerCase().indexOf(words.toLowerCase()) : -1
  if (start < 0) return text
  return (
    <>
      {text.slice(0, start)}
      <mark ref={onMark}>{text.slice(start, start + words.length)}</mark>
      {text.slice(start + words.length)}
    </>
  )
}

const bringIntoView = (mark: HTMLElement | null) => mark?.scrollIntoView({ block: 'center' })

export function Reader({ item, at = 1, passage = '', onClose }: Props & { at?: number; passage?: string }) {
  const { t } = useTranslation()
  const [position, setPosition] = useState(at)
  const asked = { workId: useWork().workId, itemId: item.id, position }
  const section = useRead('shelf.read', asked, { ...keepingPrevious, gcTime: 0 }).data
  return (
    <Dialog title={item.title} onClose={onClose} wide>
      {section && section.headings.length > 1 && (
        <SelectField
          label={t('shelf.section')}
          value={position}
          onChange={({ target }) => setPosition(Number(target.value))}
          options={section.headings.map((heading, index) => [`${index + 1}`, heading || `${index + 1}`])}
        />
      )}
      <div key={position} className="reference-text verbatim" tabIndex={0}>
        <Marked text={section?.text ?? ''} words={passage} onMark={bringIntoView} />
      </div>
    </Dialog>
  )
}

/** Without an `item`, a new note; with one, its next version. */
export function NoteDialog({ item, onClose }: Partial<Props> & Pick<Props, 'onClose'>) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const old = useRead('shelf.read', { workId, itemId: item?.id ?? '' }, { enabled: Boolean(item), gcTime: 0 }).data
  const run = (value: FormValues) =>
    call('shelf.writeNote', { workId, itemId: item?.id, title: value('title'), text: value('text') })
  if (item && !old) return null
  return (
    <Dialog title={item?.title ?? t('shelf.writeNote')} onClose={onClose} submit={{ label: t('app.save'), run }} wide>
      <TextField name="title" label={t('suggestions.title')} defaultValue={item?.title} required maxLength={200} />
      <TextArea name="text" label={t('suggestions.text')} defaultValue={old?.text} required rows={14} />
    </Dialog>
  )
}

export function StudyDialog({ item, onClose }: Props) {
  const { t } = useTranslation()
  const sections = item.versions.find(({ active }) => active)?.sections ?? 1
  const [range, setRange] = useState({ from: 1, count: Math.min(3, sections) })
  const asked = { workId: useWork().workId, itemId: item.id, ...range }
  const { data: quote, error } = useRead('patterns.quote', asked, { gcTime: 0 })
  const field = (key: keyof typeof range, max: number) => (
    <TextField
      label={t(`planning.${key}`)}
      type="number"
      required
      min={1}
      max={max}
      defaultValue={range[key]}
      onChange={({ target }) => target.validity.valid && setRange({ ...range, [key]: Number(target.value) })}
    />
  )
  return (
    <Dialog
      title={t('shelf.study')}
      onClose={onClose}
      submit={{ label: t('app.start'), run: () => call('patterns.study', asked), disabled: quote?.calls === 0 }}
    >
      <p className="muted">{t('shelf.studyHint', { title: item.title })}</p>
      <div className="field-row">
        {field('from', sections)}
        {field('count', Math.min(200, sections))}
      </div>
      {quote?.calls === 0 ? <NeedsModel /> : <Price quote={quote} error={error} />}
    </Dialog>
  )
}
