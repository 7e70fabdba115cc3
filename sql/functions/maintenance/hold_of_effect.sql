-- Until when an effect keeps what it belongs to, and why. A failed one that holds up its order_key stays until someone decides.
-- The events of a digest stay for the longest of their retentions, so that it can be sent again whole.
create or replace function signalbox.hold_of_effect(p_effect_id bigint, p_retention interval)
returns table (until timestamptz, reason text)
language sql stable as $$
    select hold.*
    from (select * from signalbox.effect_states where effect_id = p_effect_id limit 1) s
    cross join lateral (
        select case when s.waits_for is not null then s.status || ' deliveries'
                    when (select read_at is null from signalbox.inbox_messages where effect_id = s.effect_id) then 'unread inbox messages'
                    else 'recent activity' end as reason, coalesce(s.settled_at, s.created_at) as since offset 0) why
    cross join lateral (
        select case when why.reason = 'recent activity' then since + p_retention
                    when s.status = 'failed' and s.order_key is null then since + greatest(p_retention, '720 hours')
                    else 'infinity' end, why.reason
        union all
        select since + (select max(coalesce((select retention from signalbox.event_definitions where name = event_name),
                                            (select retention from signalbox.catalog))) from unnest(event_names) event_name),
               'the other events of their digests'
        from signalbox.digests
        where effect_id = coalesce((select digest_id from signalbox.digest_members where effect_id = s.effect_id), s.effect_id)) hold
$$;
