-- "1 delivery", "1,204 deliveries".
create or replace function signalbox.counted(p_count numeric, p_singular text, p_plural text) returns text
language sql immutable as $$
    select regexp_replace(p_count::bigint::text, '(\d)(?=(\d{3})+$)', '\1,', 'g') || ' ' || case p_count when 1 then p_singular else p_plural end
$$;
