import { useState, type DragEvent } from 'react'
import { destinationOf, type Destination, type Row } from './rows'

/** Dragging rows of one height within their list. `gap` is where the row would land, as the index of the row below. */
export function useDragging(rows: readonly Row[], rowHeight: number, onDrop: (row: Row, to: Destination) => void) {
  const [draggedId, setDraggedId] = useState<string>()
  const [gap, setGap] = useState<number>()
  const dragged = draggedId === undefined ? undefined : rows.find(({ id }) => id === draggedId)

  function landing({ clientY, currentTarget }: DragEvent) {
    const depth = clientY - currentTarget.getBoundingClientRect().top
    const at = Math.min(rows.length, Math.max(0, Math.round(depth / rowHeight)))
    const destination = dragged && destinationOf(rows, dragged, at)
    return destination && { at, destination }
  }
  function end(): void {
    setDraggedId(undefined)
    setGap(undefined)
  }

  const listProps = {
    onDragOver(event: DragEvent): void {
      if (dragged) event.preventDefault()
      setGap(landing(event)?.at)
    },
    onDragLeave: () => setGap(undefined),
    onDrop(event: DragEvent): void {
      const { destination } = landing(event) ?? {}
      if (dragged && destination) onDrop(dragged, destination)
      end()
    },
    onDragEnd: end,
  }
  const rowProps = ({ id }: Row) => ({
    draggable: true,
    'data-dragged': id === draggedId || undefined,
    onDragStart({ dataTransfer }: DragEvent): void {
      // A data type of our own, so that dropping a row on the editor inserts nothing.
      dataTransfer.setData('application/x-fubi-row', id)
      dataTransfer.effectAllowed = 'move'
      setDraggedId(id)
    },
  })
  return { dragged, gap, listProps, rowProps }
}
