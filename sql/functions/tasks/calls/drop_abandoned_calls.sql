-- Gives up those of these calls that are pending and that nobody has in hand, because their steps have timed out.
create or replace function signalbox.drop_abandoned_calls(p_effect_ids bigint[]) returns void
language sql volatile as $$
    select signalbox.give_up_effects(
        array(select effect_id from signalbox.lock_open_effects(p_effect_ids) where status = 'pending' and owner is null), 'timeout',
        'it was still unsent when its execution stopped waiting for it', 'its execution stopped waiting for it before another could tell')
$$;
