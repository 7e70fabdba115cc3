-- The part of open_work that is one channel's effects. The counters say how many are in the queue and how many are held apart
-- from it. Only those that are under way, not due or behind a decision are read.
create or replace function signalbox.pending_effects_of(p_channel_id integer, p_counts jsonb, p_hold text)
returns table (waits_for text, count bigint, oldest_at timestamptz)
language plpgsql stable as $$
#variable_conflict use_column
declare
    v_now      timestamptz := signalbox.statement_time();
    v_in_turn  bigint := coalesce(p_counts -> 'pending_for.turn', '0');
    v_in_window bigint := coalesce(p_counts -> 'pending_for.window', '0');
    v_members  bigint := coalesce(p_counts -> 'pending_for.digest', '0');
    v_is_open  boolean := p_hold in ('worker', 'rate_limit');
begin
    return query
    with under_way as (
        select count(*) filter (where lease_until > v_now), min(created_at) filter (where lease_until > v_now) as since,
               min(lease_until) filter (where lease_until <= v_now) as lost_since
        from signalbox.claims_on(p_channel_id)
    ), between_attempts as (
        select count(*), min(created_at) as since from signalbox.open_effects
        where v_is_open and channel_id = p_channel_id and waits_for = 'worker' and due_at > v_now and owner is null
    ), closed_windows as (
        select count(*), min(due_at) as since from signalbox.open_effects
        where v_in_window > 0 and waits_for = 'window' and due_at <= v_now and channel_id + 0 = p_channel_id
    ), behind_decisions as (
        select count(*), min(next.created_at) as since
        from (select distinct order_key from signalbox.open_effects f
              where v_in_turn > 0 and status in ('ambiguous', 'failed') and channel_id = p_channel_id and order_key is not null
                and signalbox.awaits_decision(f)) held,
             lateral (select created_at from signalbox.open_effects
                      where channel_id = p_channel_id and order_key = held.order_key and waits_for = 'turn' offset 0) next
    )
    select parts.*
    from under_way u, between_attempts b, closed_windows w, behind_decisions d, lateral (values
        ('reply', u.count, u.since),
        ('time', b.count, b.since),
        ('time', v_in_window - w.count, case when v_in_window > w.count then signalbox.oldest_pending(p_channel_id, 'window') end),
        (p_hold, w.count, w.since),
        ('digest', v_members, case when v_members > 0 then signalbox.oldest_pending(p_channel_id, 'digest') end),
        ('person', d.count, d.since),
        (case when v_is_open then 'earlier_effect' else p_hold end, v_in_turn - d.count,
         case when v_in_turn > d.count then signalbox.oldest_pending(p_channel_id, 'turn') end),
        (p_hold, (p_counts -> 'effects.pending')::bigint - v_in_turn - v_in_window - v_members - u.count - b.count,
         case when v_is_open
              then least(signalbox.next_effect_due(p_channel_id, '-infinity'), u.lost_since)
              else signalbox.oldest_pending(p_channel_id, 'worker') end)) parts(waits_for, count, oldest_at)
    where parts.count > 0;
end
$$;
