import {
  closestCenter,
  DndContext,
  KeyboardSensor,
  PointerSensor,
  useSensor,
  useSensors,
  type DragEndEvent,
} from '@dnd-kit/core'
import {
  rectSortingStrategy,
  SortableContext,
  sortableKeyboardCoordinates,
  verticalListSortingStrategy,
} from '@dnd-kit/sortable'
import type { ReactNode } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { act } from '../../app/actions'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { moveRow } from '../editing/binder/actions'
import { usePlanning } from './planning-state'

/** Lets the chapters inside it be dragged, by pointer or by keyboard, to another place in the book. */
export function SortableChapters({ shown, children }: { shown: ListedChapter[]; children: ReactNode }) {
  const { t } = useTranslation()
  const { workId, nameAt } = useWork()
  const inList = usePlanning(({ layout }) => layout === 'list')
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 4 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  )
  const chapterOf = (id: unknown) => shown.find((chapter) => chapter.id === id)
  const place = ({ over }: Pick<DragEndEvent, 'over'>) => (over ? nameAt(chapterOf(over.id)?.position ?? 0) : undefined)

  function onDragEnd({ active, over }: DragEndEvent): void {
    const [moved, target] = [chapterOf(active.id), chapterOf(over?.id)]
    if (!moved || !target || moved === target) return
    act(() => moveRow(workId, moved, target))
  }

  const silent = () => undefined
  const announcements = { onDragStart: silent, onDragOver: place, onDragEnd: silent, onDragCancel: silent }
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={closestCenter}
      onDragEnd={onDragEnd}
      accessibility={{ announcements, screenReaderInstructions: { draggable: t('planning.dragHint') } }}
    >
      <SortableContext items={shown} strategy={inList ? verticalListSortingStrategy : rectSortingStrategy}>
        {children}
      </SortableContext>
    </DndContext>
  )
}
