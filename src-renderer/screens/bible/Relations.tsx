import { Plus } from 'lucide-react'
import { useState } from 'react'
import type { Relation } from '@shared/contract/world'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormEdits, type FormValues } from '../../ui/Dialog'
import { Empty } from '../../ui/Empty'
import { TextField } from '../../ui/Field'
import { Menu } from '../../ui/Menu'
import { Paged } from '../../ui/Paged'
import { Section } from '../../ui/Section'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { EntityField, SinceField, sinceIn, useEntries, useTypedValues } from '../memory/inputs'
import { ChapterLink, retract, StateTag, TypedValues } from '../memory/Stamp'
import type { RelationEnd } from './graph-layout'
import { RelationGraph } from './RelationGraph'

function RelationDialog({ from, onClose }: { from?: RelationEnd; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, catalog } = useWork()
  const { idOf } = useEntries()
  const [type, setType] = useState('')
  const types = catalog.under('relation')
  const values = useTypedValues(types.find(({ label }) => label === type.trim())?.key ?? 'relation')
  const run = async (value: FormValues, edit: FormEdits) =>
    call('relations.record', {
      workId,
      type,
      fromId: idOf(value('from')),
      toId: idOf(value('to')),
      values: values.read(edit),
      since: sinceIn(value),
    })
  return (
    <Dialog title={t('relations.add')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <div className="field-row">
        <EntityField name="from" label={t('relations.from')} defaultValue={from?.name} required />
        <EntityField name="to" label={t('relations.to')} required />
      </div>
      <TextField
        maxLength={200}
        label={t('relations.type')}
        placeholder={t('relations.typeHint')}
        suggestions={types.map(({ label }) => label)}
        required
        value={type}
        onChange={({ target }) => setType(target.value)}
      />
      {values.controls}
      <SinceField position={useAsOf().position} />
    </Dialog>
  )
}

/** The relations as of the slider, or with `of` one entity's. */
export function RelationList({ of }: { of?: RelationEnd }) {
  const { t } = useTranslation()
  const { workId, nameAt } = useWork()
  const { position, input } = useAsOf()
  const relations = useRead('relations.list', { ...input, entityId: of?.id }, keepingPrevious).data ?? []
  const [adding, setAdding] = useState(false)
  const end = ({ from, to, type }: Relation) =>
    act(() => call('relations.record', { workId, fromId: from.id, toId: to.id, type, ended: true, since: input.asOf }))
  return (
    <Section
      landmark
      title={t('bible.part.relations')}
      tools={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('relations.add')}
        </Button>
      }
    >
      <div className="card divided" hidden={relations.length === 0}>
        <Paged items={relations.toReversed()}>
          {(relation) => {
            const { id, from, to, type, typeLabel, values, until, quote, state } = relation
            return (
              <div key={id}>
                <div className="row">
                  <span className={until === null ? 'spacer' : 'spacer struck'}>
                    {from.name} → {to.name} · <strong>{typeLabel}</strong>
                  </span>
                  <StateTag state={state} />
                  <ChapterLink position={relation.position} quote={quote} />
                  {until !== null && <small className="muted">– {nameAt(until)}</small>}
                  <Menu
                    label={t('bible.moreActions')}
                    items={[
                      until === null && [t('relations.end', { chapter: nameAt(position) }), () => end(relation)],
                      [t('bible.remove'), () => retract(workId, id)],
                    ]}
                  />
                </div>
                <TypedValues type={type} values={values} />
              </div>
            )
          }}
        </Paged>
      </div>
      {adding && <RelationDialog from={of} onClose={() => setAdding(false)} />}
    </Section>
  )
}

export function Relations() {
  const { t } = useTranslation()
  const { data: relations } = useRead('relations.list', useAsOf().input, keepingPrevious)
  const [focus, setFocus] = useState<RelationEnd>()
  return (
    <div className="split-view">
      <div className="view-body graph-area">
        {relations?.some(({ until }) => until === null) ? (
          <RelationGraph
            relations={relations}
            focus={focus}
            onFocus={(party) => setFocus(party.id === focus?.id ? undefined : party)}
          />
        ) : (
          relations && <Empty title={t('relations.empty')}>{t('relations.emptyHint')}</Empty>
        )}
      </div>
      <aside className="side-detail">
        <RelationList of={focus} />
      </aside>
    </div>
  )
}
