-- For a backtest: stored events from before (p_at, p_seq) back to p_since, latest first, up to 5,000 or about 4 MB. `taken`
-- has the numbers of the listeners, each a pattern and a predicate, that would take the event. Payload and metadata are
-- there if one of p_telling does, or if its name is among p_names. The last columns are those of effect_contents.
create or replace function signalbox.try_listeners(
    p_patterns text[], p_predicates jsonpath[], p_telling integer[], p_names text[], p_since timestamptz, p_at timestamptz, p_seq bigint)
returns table (seq bigint, taken text, event_id uuid, type text, happened_at timestamptz, payload text, metadata text,
               effect_key text, data text, template text, message text, members text, alert_key uuid, is_resolution boolean)
language plpgsql stable as $$
declare
    v_event record;
    v_bytes bigint := 0;
begin
    for v_event in
        with batch as materialized (
            select e.id, e.name, e.emitted_at, e.seq, e.payload, e.metadata from signalbox.event_log e
            where (e.emitted_at, e.seq) < (p_at, p_seq) and e.emitted_at >= p_since and e.erased is distinct from 'wholly'
            order by e.emitted_at desc, e.seq desc limit 5000
        ), by_name as materialized (
            select jsonb_object_agg(name, array(select n from unnest(p_patterns) with ordinality l(pattern, n)
                                                where signalbox.name_fits(pattern, name))::text) as listeners
            from (select distinct name from batch) names
        )
        select *, array(select n from unnest(((select listeners from by_name) ->> name)::integer[]) n
                        where signalbox.passes(b.payload, p_predicates[n])) as taken
        from batch b
    loop
        seq := v_event.seq;
        taken := array_to_string(v_event.taken, ',');
        event_id := v_event.id;
        type := v_event.name;
        happened_at := v_event.emitted_at;
        if v_event.taken && p_telling or v_event.name = any (p_names) then
            payload := v_event.payload;
            metadata := v_event.metadata;
            effect_key := v_event.id || ':backtest';
            v_bytes := v_bytes + octet_length(payload) + coalesce(octet_length(metadata), 0);
        else
            select null, null, null into payload, metadata, effect_key;
        end if;
        return next;
        exit when v_bytes > 4000000;
    end loop;
end
$$;
