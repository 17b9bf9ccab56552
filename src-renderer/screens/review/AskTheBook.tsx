import './findings.css'
import { keepPreviousData } from '@tanstack/react-query'
import { useDeferredValue, useEffect, useState } from 'react'
import type { Output } from '@shared/contract'
import { longestStatement } from '@shared/recall-limits'
import { bridge, call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Card } from '../../ui/Card'
import { Dialog } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'
import { useChapter } from '../chapter/open-chapter'
import { PassageLink } from '../chapter/PassageLink'

/** What the chapters before the open one say of some words: at once by search, and on request by a model. */
export function AskTheBook({ start, onClose }: { start: string; onClose: () => void }) {
  const { t } = useTranslation()
  const { ref, chapter, hasModel } = useChapter()
  const { workId } = ref
  const [typed, setTyped] = useState(start.replaceAll('\n', ' ').slice(0, longestStatement))
  const [reply, setReply] = useState<Output<'book.ask'> & { question: string }>()
  const text = useDeferredValue(typed.trim())
  const where = { workId, position: chapter.position }
  const found = useRead('recall.find', { ...where, text, wide: true }, { placeholderData: keepPreviousData, gcTime: 0 })
  // An answer that nobody will see is not paid for to its end.
  useEffect(() => () => void bridge.call('book.stop', { workId }), [workId])

  async function run(): Promise<'stay'> {
    const question = typed.trim()
    setReply({ ...(await call('book.ask', { ...where, question })), question })
    return 'stay'
  }
  const linkTo = (passage: Output<'book.ask'>['quotes'][number]) => (
    <PassageLink key={`${passage.position} ${passage.text}`} {...passage} onLeave={onClose} />
  )
  return (
    <Dialog
      wide
      title={t('review.ask.open')}
      onClose={onClose}
      closeLabel={t('app.close')}
      submit={
        hasModel
          ? { label: t('review.ask.model'), run, disabled: !text }
          : { label: t('review.ask.search'), run: () => 'stay' }
      }
    >
      <TextField
        autoFocus
        label={t('review.ask.about')}
        hint={t('review.ask.hint')}
        value={typed}
        maxLength={longestStatement}
        onChange={({ target }) => setTyped(target.value)}
      />
      <div className="stack passages steady">
        {reply && (
          <Card title={reply.question} tone={reply.answer ? 'good' : 'plain'} role="status">
            <p>{reply.answer ?? t('review.ask.unanswered', { count: reply.searches })}</p>
            {reply.quotes.map(linkTo)}
          </Card>
        )}
        {text && found.data?.passages.length === 0 && <p className="muted">{t('review.ask.nothing')}</p>}
        {found.data?.passages.map(linkTo)}
      </div>
    </Dialog>
  )
}
