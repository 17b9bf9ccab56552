import { Pencil } from 'lucide-react'
import { useState } from 'react'
import { revisedPart, type Proposal } from '@shared/contract/proposals'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { MoveFields, moveIn } from '../memory/figures'
import { wordingOf } from './ProposalWords'

/** A button that edits a waiting proposal. */
export function ReviseProposal({
  chapterId,
  proposal: { id: proposalId, change, quote },
}: {
  chapterId: string
  proposal: Proposal
}) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [open, setOpen] = useState(false)
  const hasFigures = change.kind === 'tally' || change.kind === 'day'
  const run = (value: FormValues) =>
    call('proposals.revise', {
      workId,
      chapterId,
      proposalId,
      ...(hasFigures ? moveIn(value) : { text: value('text') }),
    })
  return (
    <>
      <IconButton icon={Pencil} label={t('proposal.revise')} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t('proposal.revise')} onClose={() => setOpen(false)} submit={{ label: t('app.save'), run }}>
          <p>{wordingOf(change, t).title}</p>
          {quote && <p className="quote">{quote}</p>}
          {change.kind === 'tally' ? (
            <MoveFields move={change} />
          ) : change.kind === 'day' ? (
            <TextField name="total" type="number" label={t('proposal.words')} defaultValue={change.day} required />
          ) : (
            <TextArea
              name="text"
              label={t('proposal.words')}
              defaultValue={(change as Record<string, unknown>)[revisedPart(change)] as string | undefined}
              rows={3}
              required
            />
          )}
        </Dialog>
      )}
    </>
  )
}
