-- emit_event for up to 100,000 events of one name. Returns their ids in input order.
create or replace function signalbox.emit_events(
    p_event_key text, p_payloads jsonb[], p_dedupe_keys text[] default null,
    p_ids uuid[] default null, p_metadata jsonb default null)
returns setof uuid
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_count   integer := cardinality(p_payloads);
    v_now     timestamptz := signalbox.now();
    v_ids     uuid[] := p_ids;
begin
    if p_payloads is null or array_ndims(p_payloads) > 1 then
        raise 'p_payloads must be a one-dimensional array' using errcode = 'SB400';
    elsif v_count > 100000 then
        raise 'the batch has % events: the limit is 100000', v_count using errcode = 'SB413';
    elsif cardinality(p_dedupe_keys) <> v_count then
        raise 'there are % payloads but % dedupe keys', v_count, cardinality(p_dedupe_keys) using errcode = 'SB400';
    elsif cardinality(p_ids) <> v_count then
        raise 'there are % payloads but % ids', v_count, cardinality(p_ids) using errcode = 'SB400';
    end if;
    perform signalbox.check_emit(p_event_key, '{}', null, p_metadata);
    perform signalbox.check_emit(p_event_key, payload, dedupe_key, null, format(' of event %s', n))
    from unnest(p_payloads, p_dedupe_keys) with ordinality i(payload, dedupe_key, n)
    where payload is null or pg_column_size(payload) >= 512 or octet_length(dedupe_key) not between 1 and 65536;

    if p_ids is null or array_position(p_ids, null) is not null then
        v_ids := array(select coalesce(given, made) from unnest(p_ids, signalbox.new_ids(v_now, v_count)) i(given, made));
    end if;

    if v_count between 1 and 1000
       and signalbox.store_new_events(p_event_key, p_payloads, p_dedupe_keys, v_ids, p_metadata, v_now, nextval('signalbox.event_batches')) then
        perform signalbox.wake_workers('events');
        return query select unnest(v_ids);
        return;
    end if;

    return query select * from signalbox.store_events(p_event_key, p_payloads, p_dedupe_keys, v_ids, p_ids is not null, p_metadata, null);
end
$$;
