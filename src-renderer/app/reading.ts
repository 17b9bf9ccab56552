import { keepPreviousData } from '@tanstack/react-query'
import type { Input, MethodName, Output } from '@shared/contract'
import { useRead } from './queries'

/** A live result that is dropped once its screen closes. A failure goes to the ledger's own boundary. */
export function useEntry<Name extends MethodName>(method: Name, input: Input<Name>): Output<Name> | undefined {
  const { data, error } = useRead(method, input, { placeholderData: keepPreviousData, gcTime: 0 })
  if (error) throw error
  return data
}
