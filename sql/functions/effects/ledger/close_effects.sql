-- For move_effects: takes those that are now delivered or discarded out of the open work.
create or replace function signalbox.close_effects(p_changes signalbox.effect_change[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    with closed as (
        delete from signalbox.open_effects o using unnest(p_changes) c
        where c.status in ('delivered', 'discarded') and o.effect_id = any (array[c.effect_id])
        returning o.effect_id, o.created_at, case when o.waits_for not in ('turn', 'digest') then o.due_at end, o.token + 1,
                  o.sending_at, v_now, o.unclear_since, o.expires_at, o.channel_id,
                  -- A send into the database has no sending mark to count it.
                  o.attempts + (c.cause = 'attempt' and o.sending_at is null and not c.is_member)::integer,
                  o.ever_unclear, o.has_arrived, c.status, c.cause,
                  case when c.cause = 'attempt' then null
                       when c.was = 'pending' and o.unclear_since is not null then 'ambiguous' else c.was end,
                  coalesce(c.actor, o.actor), c.reason, o.order_key
    )
    insert into signalbox.effect_outcomes (
        effect_id, created_at, due_at, token, sending_at, settled_at, unclear_since, expires_at, channel_id, attempts,
        ever_unclear, has_arrived, status, cause, reopens_as, actor, reason, order_key)
    select * from closed;
end
$$;
