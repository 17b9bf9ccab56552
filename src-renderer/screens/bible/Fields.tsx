import { EyeOff, History, Minus, Pencil, Plus } from 'lucide-react'
import { useState } from 'react'
import type { FieldDef } from '@shared/bible/schema'
import type { Held, LoggedFact } from '@shared/contract/bible'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Paged } from '../../ui/Paged'
import { TrailLink } from '../links/to-reports'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { ChangeDialog, RecordDialog } from '../memory/FactDialogs'
import { ChapterLink, QuoteLink, retract, StateTag } from '../memory/Stamp'

/** A protagonist has thousands of facts, so a field's history is read only once it is opened. */
export const useSubject = (subject: string, ...historyOf: string[]) =>
  useRead('bible.state', { ...useAsOf().input, subject, historyOf }, keepingPrevious).data

function FactHistory({ subject, field }: { subject: string; field: string }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const log = useSubject(subject, field)?.log.filter((fact) => fact.field === field) ?? []
  return (
    <div className="fact-history stack">
      <Paged items={log.toReversed()} size={10}>
        {({ id, op, text, position, quote, source, state, canon }) => (
          <div key={id}>
            <div className="row">
              <ChapterLink position={position} quote={quote} />
              <span className={state === 'retracted' ? 'struck' : ''}>
                {op === 'unset' ? t(text ? 'bible.noLonger' : 'bible.cleared', { text }) : text}
              </span>
              <StateTag state={state} />
              <TrailLink of={{ memoryId: id }}>{t(canon ? 'bible.canon' : `bible.source.${source}`)}</TrailLink>
              <span className="spacer" />
              {state === 'retracted' && (
                <Button
                  kind="quiet"
                  onClick={() => act(() => call('memory.setRetracted', { workId, id, retracted: false }))}
                >
                  {t('bible.putBack')}
                </Button>
              )}
              {state !== 'retracted' && op === 'unset' && (
                <Button kind="quiet" onClick={() => retract(workId, id)}>
                  {t('app.undo')}
                </Button>
              )}
            </div>
            <QuoteLink position={position} quote={quote} />
          </div>
        )}
      </Paged>
    </div>
  )
}

interface RowProps {
  subject: string
  field: FieldDef
  values: Held[]
  log: LoggedFact[]
}

function FieldRow({ subject, field, values, log }: RowProps) {
  const { t } = useTranslation()
  const [showHistory, setShowHistory] = useState(false)
  const [recording, setRecording] = useState<{ ending?: Held }>()
  const [changing, setChanging] = useState<Held>()
  const latest = log.findLast(({ state }) => state !== 'retracted')
  return (
    <div className="field-line" role="group" aria-label={field.label}>
      <span className="muted row">
        <span className="capital">{field.label}</span>
        {!field.sent && (
          <span title={t('bible.notSent')} role="img" aria-label={t('bible.notSent')} className="row">
            <EyeOff size={12} />
          </span>
        )}
      </span>
      <div>
        <Paged items={values} size={12}>
          {(held) => (
            <div key={held.factId} className="row held">
              <span className="verbatim">{held.text}</span>
              {held.position > 0 && <ChapterLink position={held.position} quote={held.quote} />}
              <StateTag state={log.find(({ id }) => id === held.factId)?.state ?? 'intact'} />
              {field.editable && (
                <IconButton icon={Pencil} label={t('bible.correct')} onClick={() => setChanging(held)} />
              )}
              {field.editable && (
                <IconButton icon={Minus} label={t('bible.end')} onClick={() => setRecording({ ending: held })} />
              )}
            </div>
          )}
        </Paged>
        {values.length === 0 && (
          <div className="row held muted">{latest?.state === 'stale' ? t('bible.unknown') : '—'}</div>
        )}
      </div>
      <span className="row tools">
        {log.length > 0 && (
          <IconButton
            icon={History}
            label={t('bible.history')}
            aria-expanded={showHistory}
            onClick={() => setShowHistory(!showHistory)}
          />
        )}
        {field.editable && <IconButton icon={Plus} label={t('bible.record')} onClick={() => setRecording({})} />}
      </span>
      {showHistory && <FactHistory subject={subject} field={field.key} />}
      {recording && (
        <RecordDialog
          subject={subject}
          field={field}
          first={log.length === 0}
          {...recording}
          onClose={() => setRecording(undefined)}
        />
      )}
      {changing && (
        <ChangeDialog subject={subject} field={field} held={changing} onClose={() => setChanging(undefined)} />
      )}
    </div>
  )
}

/** A subject's fields as of the slider, drawn from its type. Those with nothing in them wait at the end. */
export function Fields({ subject, type }: { subject: string; type: string }) {
  const { t } = useTranslation()
  const { catalog } = useWork()
  const state = useSubject(subject)
  const [adding, setAdding] = useState<FieldDef>()
  if (!state) return null
  const logOf = ({ key }: FieldDef) => state.log.filter(({ field }) => field === key)
  const shown = catalog.fieldsOf(type).filter(({ shown, kind }) => shown && kind !== 'counter')
  const used = shown.filter((field) => logOf(field).length > 0)
  return (
    <>
      <div className="card divided" hidden={used.length === 0}>
        {used.map((field) => (
          <FieldRow
            key={field.key}
            subject={subject}
            field={field}
            log={logOf(field)}
            values={state.fields.find((each) => each.field === field.key)?.values ?? []}
          />
        ))}
      </div>
      <div className="row wrap unused" role="group" aria-label={t('bible.unused')}>
        {shown.map(
          (field) =>
            field.editable &&
            !used.includes(field) && (
              <Button
                key={field.key}
                kind={field.required ? 'plain' : 'quiet'}
                icon={Plus}
                onClick={() => setAdding(field)}
              >
                <span className={field.required ? 'capital alert' : 'capital'}>
                  {field.required ? t('types.missing', { field: field.label }) : field.label}
                </span>
              </Button>
            ),
        )}
      </div>
      {adding && <RecordDialog subject={subject} field={adding} first onClose={() => setAdding(undefined)} />}
    </>
  )
}
