import type { ComponentType } from 'react'
import { bindingFlags, usualBinding, type Binding, type ShelfItem } from '@shared/contract/shelf'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { announce } from '../../../app/undo'
import { formatLength, useTranslation } from '../../../i18n'
import { Card } from '../../../ui/Card'
import { Menu } from '../../../ui/Menu'
import { Tick } from '../../../ui/Tick'
import { toast } from '../../../ui/Toasts'
import { VersionSelect } from '../../../ui/VersionSelect'
import { NoteDialog, Reader, StudyDialog } from './ShelfDialogs'

interface ReferenceProps {
  item: ShelfItem
  onImport: () => void
  onOpen: (dialog: ComponentType<{ item: ShelfItem; onClose: () => void }>) => void
}

export function Reference({ item: { id: itemId, title, kind, binding, versions }, onImport, onOpen }: ReferenceProps) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const active = versions.find((version) => version.active)
  const bind = (flags: Binding | null) => act(() => call('shelf.bind', { workId, itemId, binding: flags }))
  async function remove(): Promise<void> {
    await call('shelf.setRemoved', { itemId, removed: true })
    announce(t('shelf.removed', { title }))
  }
  return (
    <Card
      title={title}
      tone={binding ? 'good' : 'plain'}
      status={active && `${t(`shelf.kind.${kind}`)} · ${formatLength(active.length, active.language)}`}
    >
      <div className="row wrap reference-flags">
        <Tick label={t('shelf.bound')} checked={binding !== null} onChange={(on) => bind(on ? usualBinding : null)} />
        {binding &&
          bindingFlags.map((flag) => (
            <Tick
              key={flag}
              label={t(`shelf.flag.${flag}`)}
              checked={binding[flag]}
              onChange={(on) => bind({ ...binding, [flag]: on })}
            />
          ))}
        <span className="spacer" />
        {versions.length > 1 && (
          <VersionSelect
            versions={versions}
            value={active?.version}
            onChange={(version) => act(() => call('shelf.activate', { itemId, version }))}
          />
        )}
        <Menu
          label={t('app.more')}
          items={[
            binding?.shown && [t('shelf.read'), () => onOpen(Reader)],
            binding?.shown && kind === 'note' && active?.sections === 1 && [t('app.edit'), () => onOpen(NoteDialog)],
            binding && [t('shelf.study'), () => (binding.sent ? onOpen(StudyDialog) : toast(t('shelf.allowFirst')))],
            [t('shelf.newVersion'), onImport],
            [t('shelf.remove'), () => act(remove)],
          ]}
        />
      </div>
    </Card>
  )
}
