-- Gives up on pending calls, which the caller has locked, because their executions are cancelled.
create or replace function signalbox.drop_cancelled_calls(p_effect_ids bigint[]) returns void
language sql volatile as $$
    select signalbox.give_up_effects(p_effect_ids, 'cancel', 'its execution was cancelled',
                                     'its execution was cancelled before another could tell')
$$;
