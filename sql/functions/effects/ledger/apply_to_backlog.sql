-- Brings a channel's open effects in line with a change of its `idempotent`, `expires` or `order_by`.
create or replace function signalbox.apply_to_backlog(p_channel_id integer, p_before jsonb, p_after jsonb) returns void
language plpgsql volatile as $$
begin
    if p_before @> '{"idempotent": true}' and not p_after @> '{"idempotent": true}' then
        -- These were to be retried only because the receiver dropped repeats.
        perform signalbox.move_effects(array(
            select row(effect_id, 'ambiguous', 'apply', 'an earlier attempt may have arrived, and the channel is no longer idempotent',
                       null, null, null)::signalbox.effect_move
            from signalbox.open_effects where channel_id = p_channel_id and unclear_since is not null and settled_at is null
            for no key update));
    end if;
    if p_before -> 'expires' is distinct from p_after -> 'expires' then
        update signalbox.open_effects
        set expires_at = coalesce(expires_at - (p_before ->> 'expires')::interval, case when is_digest then due_at else created_at end)
                         + (p_after ->> 'expires')::interval
        where status in ('pending', 'ambiguous') and channel_id = p_channel_id and waits_for <> 'digest';
    end if;
    if p_before -> 'order_by' is distinct from p_after -> 'order_by' then
        with keyed as (
            update signalbox.open_effects
            set (order_key, waits_for) = (
                select key, case when waits_for not in ('worker', 'turn') or owner is not null then waits_for
                                 when key is null and line is null then 'worker' else 'turn' end
                from signalbox.order_key_of(effect_id) key)
            where status in ('pending', 'ambiguous', 'failed') and channel_id = p_channel_id
            returning order_key, line
        )
        insert into signalbox.order_checks (channel_id, order_key, line)
        select distinct p_channel_id, order_key, line from keyed where order_key is not null or line is not null;
    end if;
end
$$;
