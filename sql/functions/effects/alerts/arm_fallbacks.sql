-- Gives new effects the fallback of each route that wants them, whichever route sends them. A digest's window does not count.
create or replace function signalbox.arm_fallbacks(p_wanted signalbox.wanted_effect[], p_ids bigint[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    insert into signalbox.fallbacks (effect_id, armed_at, due_at, patience, route, channel_ids)
    select f.id, v_now,
           case when f.status <> 'discarded' then r.patience + greatest(v_now, (
               select case waits_for when 'window' then due_at end from signalbox.open_effects where effect_id = coalesce(f.digest_id, f.id))) end,
           r.patience, r.route, r.channel_ids
    from unnest(p_wanted) w
    join signalbox.route_fallbacks r on r.route = w.route
    cross join lateral (select * from signalbox.ledger_rows where effect_key = w.effect_key offset 0) f
    where f.id in (select unnest(p_ids)) and f.status <> 'duplicate_suppressed';
end
$$;
