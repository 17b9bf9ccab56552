export type PlanningErrorCode =
  'bad_skill' | 'bad_prompt' | 'over_budget' | 'too_slow' | 'conflict_unseen' | 'nothing_to_plan' | 'not_sent'
