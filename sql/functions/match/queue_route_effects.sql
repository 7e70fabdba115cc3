-- Adds the effects that matched routes call for and that do not exist yet.
-- Unless it is a replay, which writes its own, a second route to one channel gets a suppressed row.
create or replace function signalbox.queue_route_effects(
    p_matches signalbox.event_match[], p_is_replay boolean, p_only_channel text default null)
returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_planned signalbox.planned_effect[];
begin
    -- One statement, so that both parts see the same mutes.
    with targets as materialized (
        select *, route <> sent_by as second from signalbox.route_targets(p_matches) where channel = coalesce(p_only_channel, channel)
    ), plain as (
        insert into signalbox.effect_ledger (created_at, due_at, channel_id, event_id, engine_born, route, template,
                                             effect_key, status, original_key, settled_at, settled_by, reason)
        select v_now, v_now, t.channel_id, t.event_id, (select engine_born from signalbox.event_log where id = t.event_id),
               t.route, t.template,
               case when second then t.effect_key || ':suppressed:' || gen_random_uuid() else t.effect_key end,
               case when second then 'duplicate_suppressed' else 'pending' end,
               case when second then t.effect_key end,
               case when second then v_now end,
               case when second then 'route ' || t.route end,
               case when second then format('the route %s already sends this event to %s', t.sent_by, t.channel) end
        from targets t
        where case when second then not p_is_replay else not is_shaped end
        order by t.seq
        on conflict (effect_key) do nothing
    )
    select signalbox.plan_effects(p_matches, p_is_replay, p_only_channel) into v_planned
    where exists (select from targets where is_shaped);

    if v_planned is not null then
        perform signalbox.queue_planned_effects(v_planned);
        perform signalbox.fill_digests(array_agg(p order by seq)) from unnest(v_planned) p
        where noise ? 'digest' and muted is null group by channel_id, route, coalesce(noise_key, '');
    end if;
end
$$;
