-- Appends a duplicate_suppressed row for an effect that p_by would have repeated, and returns that row's key.
-- The original is untouched.
create or replace function signalbox.record_duplicate_suppression(p_effect_key text, p_by text, p_reason text) returns text
language plpgsql volatile as $$
declare
    v_repeat signalbox.wanted_effect;
begin
    select channel_id, event_id, execution_id, route, step, coalesce(original_key, effect_key), 'caller', p_reason, p_by
    into v_repeat.channel_id, v_repeat.event_id, v_repeat.execution_id, v_repeat.route, v_repeat.step, v_repeat.original_key,
         v_repeat.held_by, v_repeat.reason, v_repeat.actor
    from signalbox.effect_ledger where effect_key = p_effect_key;
    if not found then
        raise 'there is no effect with the key "%"', p_effect_key using errcode = 'SB404';
    end if;
    v_repeat.effect_key := signalbox.key_of_repeat(v_repeat.original_key);
    perform signalbox.queue_effects(array[v_repeat]);
    return v_repeat.effect_key;
end
$$;
