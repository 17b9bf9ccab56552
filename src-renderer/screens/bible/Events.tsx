import { Plus } from 'lucide-react'
import { useState } from 'react'
import type { StoryEvent } from '@shared/contract/world'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog, type FormEdits, type FormValues } from '../../ui/Dialog'
import { Empty } from '../../ui/Empty'
import { SelectField, TextField } from '../../ui/Field'
import { Menu } from '../../ui/Menu'
import { More, pageSize } from '../../ui/Paged'
import { Segments } from '../../ui/Segments'
import { listOf } from '../../ui/words'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { SinceField, sinceIn, useEntries, useTypedValues } from '../memory/inputs'
import { ChapterLink, QuoteLink, retract, StateTag, TypedValues } from '../memory/Stamp'

function EventDialog({ event, onClose }: { event?: StoryEvent; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, catalog } = useWork()
  const { position } = useAsOf()
  const { idsOf } = useEntries()
  const [type, setType] = useState(event?.type ?? 'event')
  const values = useTypedValues(type, event?.values)
  const types = ['event', ...catalog.under('event').map(({ key }) => key)]
  const run = async (value: FormValues, edit: FormEdits) =>
    call('events.save', {
      workId,
      type,
      eventId: event?.id,
      title: value('title'),
      entityIds: edit('entities') === undefined ? undefined : idsOf(value('entities')),
      values: values.read(edit),
      since: sinceIn(value),
    })
  return (
    <Dialog title={t(event ? 'app.edit' : 'events.add')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <TextField name="title" label={t('events.title')} defaultValue={event?.title} required maxLength={200} />
      {types.length > 1 && (
        <SelectField
          label={t('bible.type')}
          value={type}
          options={types.map((key) => [key, catalog.label(key)])}
          onChange={({ target }) => setType(target.value)}
        />
      )}
      <TextField
        name="entities"
        label={t('events.entities')}
        placeholder={t('bible.namesHint')}
        defaultValue={listOf(event?.entities.map(({ name }) => name) ?? [])}
      />
      {values.controls}
      <SinceField label={t('events.toldIn')} position={event?.position ?? position} />
    </Dialog>
  )
}

export function Events() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [order, setOrder] = useState<'book' | 'story'>('book')
  const [last, setLast] = useState(pageSize)
  const { data } = useRead('events.list', { ...useAsOf().input, order, last }, keepingPrevious)
  const [editing, setEditing] = useState<StoryEvent | 'new'>()
  if (!data) return null
  const { events, total } = data
  const add = (
    <Button icon={Plus} onClick={() => setEditing('new')}>
      {t('events.add')}
    </Button>
  )
  return (
    <div className="view-body">
      <div className="view-column">
        <div className="row" hidden={events.length === 0}>
          {events.length > 1 && (
            <Segments
              label={t('events.order')}
              value={order}
              onChange={setOrder}
              options={(['book', 'story'] as const).map((each) => [each, t(`events.${each}`)])}
            />
          )}
          <span className="muted small spacer">{events.length > 1 && t('events.latestFirst')}</span>
          {add}
        </div>
        {events.length === 0 && (
          <Empty title={t('events.empty')} action={add}>
            {t('events.emptyHint')}
          </Empty>
        )}
        <div>
          {events.toReversed().map((event) => {
            const { id, title, type, values, entities, position, quote, state } = event
            const status = (
              <span className="row">
                <StateTag state={state} />
                <Menu
                  label={t('bible.moreActions')}
                  items={[
                    [t('app.edit'), () => setEditing(event)],
                    [t('bible.remove'), () => retract(workId, id)],
                  ]}
                />
              </span>
            )
            return (
              <div key={id} className="moment">
                <div className="when">
                  {order === 'story' && values.time ? (
                    <small className="muted">{values.time}</small>
                  ) : (
                    <ChapterLink position={position} quote={quote} />
                  )}
                </div>
                <Card title={title} status={status}>
                  {entities.length > 0 && <p>{entities.map(({ name }) => name).join(' · ')}</p>}
                  <TypedValues type={type} values={values} />
                  <QuoteLink position={position} quote={quote} />
                </Card>
              </div>
            )
          })}
          <More shown={events.length} total={total} onMore={setLast} />
        </div>
        {editing && (
          <EventDialog event={editing === 'new' ? undefined : editing} onClose={() => setEditing(undefined)} />
        )}
      </div>
    </div>
  )
}
