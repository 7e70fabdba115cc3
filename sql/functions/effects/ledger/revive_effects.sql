-- For move_effects: brings delivered and discarded effects back into the open work, under today's order_by.
-- shift_effects does the rest.
create or replace function signalbox.revive_effects(p_changes signalbox.effect_change[]) returns void
language plpgsql volatile as $$
begin
    with revived as (
        delete from signalbox.effect_outcomes o using unnest(p_changes) c
        where c.was in ('delivered', 'discarded') and o.effect_id = any (array[c.effect_id])
        returning o.*, c.status as new_status, c.is_member, c.was = 'delivered' and c.cause = 'redeliver' as is_repeat
    ), opened as (
        insert into signalbox.open_effects (
            effect_id, created_at, due_at, token, sending_at, unclear_since, expires_at, channel_id, attempts, attempt_base,
            ever_unclear, has_arrived, is_large, is_call, is_digest, status, waits_for, actor, order_key, line, is_alert)
        select r.effect_id, r.created_at, coalesce(r.due_at, r.created_at), r.token, r.sending_at, r.unclear_since, r.expires_at,
               r.channel_id, r.attempts, r.attempts, r.ever_unclear and not r.is_repeat, r.has_arrived or r.is_repeat,
               f.is_digest or origin.is_large is true, f.is_call, f.is_digest, r.new_status,
               case when r.is_member then 'digest' else 'decision' end, r.actor, signalbox.order_key_of(r.effect_id),
               coalesce(f.alert_key, f.execution_id), f.alert_key is not null
        from revived r
        cross join lateral (select *, (select true from signalbox.digests where effect_id = id) is true as is_digest
                            from signalbox.effect_ledger where id = r.effect_id offset 0) f
        left join signalbox.effect_origin(f.event_id, f.execution_id, f.message, f.data) origin on true
        returning channel_id, order_key, line
    )
    insert into signalbox.order_checks (channel_id, order_key, line)
    select distinct * from opened where order_key is not null or line is not null;
end
$$;
