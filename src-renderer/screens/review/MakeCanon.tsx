import { useState } from 'react'
import type { Finding } from '@shared/contract/review'
import { clip } from '@shared/prose/text'
import { call } from '../../app/bridge'
import { showView } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { announce } from '../../app/undo'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { useChapter } from '../chapter/open-chapter'
import { PassageLink } from '../chapter/PassageLink'

const longest = 500

function CanonDialog({ finding: { id: findingId, quote }, onClose }: { finding: Finding; onClose: () => void }) {
  const { t } = useTranslation()
  const { subject, report } = useChapter()
  const touched = useRead('review.touched', { ...subject, findingId }, { gcTime: 0 }).data
  const claim = report?.reviews.flatMap(({ summary }) => summary?.claims ?? []).find((each) => each.quote === quote)
  async function run(value: FormValues): Promise<void> {
    const ended = touched?.facts.flatMap(({ id }) => (value(id) ? id : []))
    const { passages: count } = await call('review.makeCanon', { ...subject, findingId, text: value('text'), ended })
    const action = { label: t('bible.seeList'), run: () => showView('inbox') }
    announce(t(count > 0 ? 'review.canon.listed' : 'review.canon.made', { count }), count > 0 ? { action } : {})
  }
  return (
    <Dialog
      title={t('review.canon.open')}
      onClose={onClose}
      submit={{ label: t('review.canon.make'), run, disabled: !touched }}
    >
      <TextArea
        name="text"
        label={t('review.canon.text')}
        hint={t('review.canon.hint')}
        defaultValue={clip(claim?.claim ?? quote, longest - 1)}
        maxLength={longest}
        rows={2}
        required
      />
      {touched?.facts.map(({ id, text }) => (
        <Tick key={id} name={id} label={t('bible.noLonger', { text })} defaultChecked />
      ))}
      {touched && <h3>{t('review.canon.touches', { count: touched.passages.length })}</h3>}
      <div className="stack passages">
        {touched?.passages.map((passage) => (
          <PassageLink key={`${passage.position} ${passage.text}`} {...passage} onLeave={onClose} />
        ))}
      </div>
    </Dialog>
  )
}

/** Settles a contradiction in favour of the new sentence. */
export function MakeCanon({ finding }: { finding: Finding }) {
  const { t } = useTranslation()
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button onClick={() => setOpen(true)}>{t('review.canon.open')}</Button>
      {open && <CanonDialog finding={finding} onClose={() => setOpen(false)} />}
    </>
  )
}
