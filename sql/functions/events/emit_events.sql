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
    v_batches bigint[];
    v_stored  bigint;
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
    v_batches := array(select nextval('signalbox.event_batches') from generate_series(1, v_count, 1000));

    if v_count between 1 and 1000
       and signalbox.store_new_events(p_event_key, p_payloads, p_dedupe_keys, v_ids, p_metadata, v_now, v_batches[1]) then
        perform signalbox.wake_workers('events');
        return query select unnest(v_ids);
        return;
    end if;

    -- Every batch takes its keys in the same order, so overlapping batches cannot deadlock.
    with stored as (
        insert into signalbox.event_log (emitted_at, seq, id, key_hash, name, dedupe_key, payload, metadata)
        select v_now, v_batches[(n - 1) / 1000 + 1] + (n - 1) % 1000, id, signalbox.key_hash(dedupe_key) as key_hash,
               p_event_key, dedupe_key, payload, p_metadata
        from unnest(v_ids, p_dedupe_keys, p_payloads) with ordinality i(id, dedupe_key, payload, n)
        order by key_hash, case when dedupe_key is null then id end, n
        on conflict do nothing
        returning seq - seq % 1000 as batch
    ), queued as (
        insert into signalbox.internal_queue
        select v_now, batch, count(*), p_event_key from stored group by batch
        returning size
    )
    select coalesce(sum(size), 0) into v_stored from queued;

    if v_stored > 0 then
        perform signalbox.wake_workers('events');
    end if;
    if v_stored = v_count then
        return query select unnest(v_ids);
    else
        -- A null stands for a key that maintenance freed just now.
        return query
        select coalesce(standing, signalbox.store_event(p_event_key, payload, id, dedupe_key, p_metadata, 0, false))
        from unnest(signalbox.record_repeats(p_event_key, v_ids, p_dedupe_keys, p_payloads, p_ids is not null),
                    v_ids, p_dedupe_keys, p_payloads) i(standing, id, dedupe_key, payload);
    end if;
end
$$;
