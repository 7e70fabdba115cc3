-- Keeps an authentic delivery that cannot become an event, once however often it comes, and returns its id.
-- Returns null if its source has 10,000 deliveries or 1 GiB there already.
create or replace function signalbox.quarantine_delivery(p_source text, p_identity text, p_reason text, p_headers jsonb, p_body bytea)
returns bigint
language plpgsql volatile set lock_timeout = '5s' as $$
declare
    v_fingerprint uuid := signalbox.key_hash(p_identity);
    v_cause       text := signalbox.mask(p_reason);
    v_id          bigint;
    v_held        record;
begin
    perform pg_advisory_xact_lock(x'53696771'::integer, hashtext(p_source));
    select id into v_id from signalbox.quarantined_deliveries where source = p_source and fingerprint = v_fingerprint;
    if found then
        return v_id;
    end if;
    select coalesce(sum(count), 0) as count, coalesce(sum(bytes), 0) as bytes, count(*) >= 20 and not bool_or(cause = v_cause) as is_crowded
    into v_held
    from (select cause, count(*), sum(size) as bytes from signalbox.quarantined_deliveries where source = p_source group by cause) causes;
    if v_held.count >= 10000 or v_held.bytes + length(p_body) > 1073741824 then
        return null;
    end if;

    v_cause := case when v_held.is_crowded then 'other reasons' else v_cause end;
    insert into signalbox.quarantined_deliveries (received_at, problem_id, fingerprint, size, source, cause, reason, headers, body)
    values (signalbox.now(), signalbox.key_hash(concat_ws(' ', 'quarantine', p_source, v_cause)), v_fingerprint, length(p_body),
            p_source, v_cause, p_reason, p_headers, p_body)
    returning id into v_id;
    perform signalbox.count_for_source('quarantined', p_source);
    return v_id;
end
$$;
