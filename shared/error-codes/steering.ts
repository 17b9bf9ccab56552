export type SteeringErrorCode =
  'repeated' | 'passage_changed' | 'no_passage' | 'long_enough' | 'no_beats' | 'no_rewrites'
