-- Queues planned effects, except those that go into a digest. A muted one is discarded. A throttled one is suppressed,
-- unless it is the first of its key's period or has no key. A first one that has failed or was discarded holds no later one back.
create or replace function signalbox.queue_planned_effects(p_planned signalbox.planned_effect[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    insert into signalbox.throttle_periods as t
    select distinct on (channel_id, route, noise_key)
           channel_id, route, noise_key, v_now, v_now + (noise #>> '{throttle,period}')::interval, effect_key
    from unnest(p_planned) where noise ? 'throttle' and noise_key is not null and muted is null
    order by channel_id, route, noise_key, seq
    on conflict (channel_id, route, key) do update set (began_at, ends_at, sent_key) = (v_now, excluded.ends_at, excluded.sent_key)
    -- By today's period, and not from a time that has yet to come: the clock has then gone back.
    where t.began_at + (excluded.ends_at - v_now) <= v_now or t.ends_at <= v_now or t.began_at > v_now + interval '1 second'
       or (select status in ('failed', 'discarded') from signalbox.effect_ledger where effect_key = t.sent_key);
    if found then
        delete from signalbox.throttle_periods
        where ctid = any (array(select ctid from signalbox.throttle_periods where ends_at < v_now
                                order by ends_at limit 2 * cardinality(p_planned)));
    end if;

    insert into signalbox.effect_ledger (created_at, due_at, channel_id, event_id, engine_born, route, template, effect_key,
                                         order_key, expires_at, status, original_key, settled_at, settled_by, reason)
    select v_now, case when p.order_key is null or held.by is not null then v_now else 'infinity' end,
           p.channel_id, p.event_id, p.engine_born, p.route, p.template, p.effect_key, p.order_key, v_now + p.expires,
           case held.by when 'mute' then 'discarded' when 'throttle' then 'duplicate_suppressed' else 'pending' end,
           t.sent_key, case when held.by is not null then v_now end, held.by,
           case held.by when 'mute' then p.muted when 'throttle' then
               format('the route %s let one through%s at %s, and holds back the others until %s', p.route,
                      ' for "' || nullif(p.noise_key, '') || '"', to_char(t.began_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS'),
                      to_char(t.ends_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS "UTC"')) end
    from unnest(p_planned) p
    left join lateral (select * from signalbox.throttle_periods
                       where p.noise ? 'throttle' and p.muted is null and channel_id = p.channel_id and route = p.route
                         and key = p.noise_key and sent_key <> p.effect_key offset 0) t on true
    cross join lateral (select case when p.muted is not null then 'mute' when t.sent_key is not null then 'throttle' end as by) held
    where p.muted is not null or (p.noise ? 'digest') is not true
    order by p.seq
    on conflict (effect_key) do nothing;
end
$$;
