-- The last look at calls, alerts and digests that the caller has locked to send, as things may have changed since they were
-- queued. Returns whether it has changed any.
create or replace function signalbox.vet_sends(p_ids bigint[]) returns boolean
language plpgsql volatile as $$
declare
    v_now  timestamptz := signalbox.now();
    v_some record;
begin
    select array_agg(effect_id) filter (where is_cancelled) as cancelled,
           array_agg(effect_id) filter (where is_overdue and is_cancelled is not true) as overdue,
           array_agg(effect_id) filter (where is_alert) as alerts,
           array_agg(effect_id) filter (where is_digest and (select checked_version_id from signalbox.digests where effect_id = o.effect_id)
                                                            is distinct from (select version_id from signalbox.channels where id = o.channel_id)) as unchecked
    into v_some from signalbox.open_effects o
    left join lateral (
        select (select signalbox.step_result(c.execution_id, c.step) is null from signalbox.execution_outcomes
                where execution_id = c.execution_id and state = 'cancelled') as is_cancelled,
               c.is_abandoned or least((select due_at from signalbox.open_steps where execution_id = c.execution_id and step = c.step),
                                       (select due_at from signalbox.execution_deadlines where execution_id = c.execution_id)) <= v_now as is_overdue
        from signalbox.calls c where o.is_call and not signalbox.is_persons_word(o.cause) and c.effect_id = o.effect_id offset 0) call on true
    where effect_id = any (p_ids);
    if v_some.alerts is not null and signalbox.withdraw_alerts(v_some.alerts) then
        return true;
    end if;
    perform signalbox.drop_cancelled_calls(v_some.cancelled) where v_some.cancelled is not null;
    perform signalbox.drop_abandoned_calls(v_some.overdue) where v_some.overdue is not null;
    perform signalbox.split_digest(id) from unnest(v_some.unchecked) id;
    return num_nonnulls(v_some.cancelled, v_some.overdue, v_some.unchecked) > 0;
end
$$;
