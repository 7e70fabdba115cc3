-- Sends up to about p_limit fallbacks that are due by p_until, and returns how many. Those of a digest go together, as a digest.
-- A channel that has the event already, or is about to get it, does not get it again.
create or replace function signalbox.send_fallbacks(p_until timestamptz, p_limit integer) returns integer
language plpgsql volatile as $$
declare
    v_ids   bigint[] := array(select effect_id from signalbox.fallbacks where due_at <= p_until order by due_at limit p_limit for update skip locked);
    v_fired signalbox.fallbacks[];
begin
    if v_ids = '{}' then
        return 0;
    end if;
    v_ids := array(select distinct part.id from unnest(v_ids) due, signalbox.parts_of_digest(
                       coalesce((select digest_id from signalbox.digest_members where effect_id = due), due)) part);
    with fired as (
        update signalbox.fallbacks b set due_at = null, fired_as = (select status from signalbox.effect_states where effect_id = b.effect_id limit 1)
        where ctid = any (array(select ctid from signalbox.fallbacks where effect_id = any (v_ids) and due_at <= p_until + (
                                    select case when digest_id is null and digest_size is null then interval '0' else patience end
                                    from signalbox.ledger_rows where id = effect_id) for update skip locked))
        returning b
    )
    select array(select b from fired) into v_fired;

    perform signalbox.keep_muted_alerts(signalbox.queue_effects(array(
        select jsonb_populate_record(null::signalbox.wanted_effect, jsonb_build_object(
            'channel_id', channel_id, 'effect_key', effect_key, 'event_id', event_id, 'route', route, 'template', template,
            'alert_key', alert_key, 'line', alert_key, 'fallback_for', id, 'emitted_at', signalbox.now() - interval '1 ms',
            'noise', case when is_in_digest then '{"digest": {"window": "1 ms", "by": "", "max": 500}}'::jsonb end))
        from (select distinct on (f.event_id, target) f.id, f.event_id, b.route, f.template, f.alert_key, target as channel_id,
                     (f.digest_id is not null or f.digest_size is not null)
                         and (select order_by is null from signalbox.channel_policies where id = target) as is_in_digest,
                     own_key || case when other.id is null then '' else ':fallback' end as effect_key
              from unnest(v_fired) b
              cross join lateral (select * from signalbox.ledger_rows where id = b.effect_id offset 0) f
              cross join unnest(b.channel_ids) target
              cross join signalbox.effect_key_for(f.event_id, target) own_key
              left join lateral (select * from signalbox.ledger_rows where effect_key = own_key offset 0) other on true
              where not f.is_erased and not signalbox.is_resolved(f.id) and not (select removed from signalbox.channels where id = target)
                and (other.status in ('delivered', 'ambiguous') or other.fallback_for is not null or other.cause = 'mute'
                     or other.status = 'pending' and other.waits_for not in ('digest', 'window')) is not true
              order by f.event_id, target, f.id) wanted
        order by id, channel_id)));
    return cardinality(v_fired);
end
$$;
