-- Those of these events that resolve alerts, with the key of each, in order.
create or replace function signalbox.resolutions_among(p_event_ids uuid[]) returns signalbox.resolution[]
language plpgsql stable as $$
begin
    return array(
        select row(id, seq, terms_id, key_hash)::signalbox.resolution
        from (select e.id, e.seq, t.id as terms_id, signalbox.alert_key(t, whole) as key_hash
              from (select id, seq, name, e as whole from signalbox.event_log e where id = any (p_event_ids) offset 0) e
              join signalbox.alert_terms t on t.event_name = e.name
              where signalbox.passes((whole).payload, t.predicate) offset 0) keyed
        where key_hash is not null order by seq);
end
$$;
