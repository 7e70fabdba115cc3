-- Puts planned effects of one channel, route and key into the open digest, and opens the next whenever one is full: at
-- `max` events or 1 MiB. A digest that someone else has locked counts as closed.
create or replace function signalbox.fill_digests(p_planned signalbox.planned_effect[]) returns void
language plpgsql volatile as $$
declare
    c_most_bytes constant integer := 1048576;
    v_now    timestamptz := signalbox.now();
    v_first  signalbox.planned_effect := p_planned[1];
    v_key    text := coalesce(v_first.noise_key, '');
    v_window interval := v_first.noise #>> '{digest,window}';
    v_max    integer := v_first.noise #>> '{digest,max}';
    v_digest record;
    v_next   integer := 1;
    v_from   integer;
    v_added  integer;
    v_full   boolean;
begin
    -- `|| ''` leaves open_digests as the only index that fits.
    select id, digest_size as size, digest_bytes as bytes into v_digest from signalbox.effect_ledger
    where route = v_first.route and digest_key = v_key and token = 0 and due_at > v_now
      and channel_id = v_first.channel_id and status || '' = 'pending' and template is not distinct from v_first.template
    order by due_at limit 1 for no key update skip locked;

    while v_next <= cardinality(p_planned) loop
        if v_digest.id is null then
            v_first := p_planned[v_next];
            v_next := v_next + 1;
            insert into signalbox.effect_ledger (created_at, due_at, channel_id, event_id, engine_born, route, template,
                                                 effect_key, expires_at, digest_key, digest_size, digest_bytes)
            values (v_now, v_now + v_window, v_first.channel_id, v_first.event_id, v_first.engine_born, v_first.route,
                    v_first.template, v_first.effect_key, v_now + v_window + v_first.expires, v_key, 1, v_first.bytes)
            on conflict (effect_key) do nothing
            returning id, digest_size as size, digest_bytes as bytes into v_digest;
            continue when not found;
        end if;

        v_from := v_next;
        while v_next <= cardinality(p_planned) and v_digest.size + v_next - v_from < v_max
              and v_digest.bytes + (p_planned[v_next]).bytes <= c_most_bytes loop
            v_digest.bytes := v_digest.bytes + (p_planned[v_next]).bytes;
            v_next := v_next + 1;
        end loop;
        insert into signalbox.effect_ledger (created_at, due_at, channel_id, event_id, engine_born, route, effect_key, digest_id)
        select v_now, 'infinity', channel_id, event_id, engine_born, route, effect_key, v_digest.id
        from unnest(p_planned[v_from : v_next - 1]) order by seq
        on conflict (effect_key) do nothing;
        get diagnostics v_added = row_count;

        v_full := v_next <= cardinality(p_planned) or v_digest.size + v_added >= v_max;
        update signalbox.effect_ledger
        set digest_size = digest_size + v_added, digest_bytes = v_digest.bytes, due_at = case when v_full then v_now else due_at end
        where id = v_digest.id and (v_added > 0 or v_full);
        v_digest.id := null;
    end loop;
end
$$;
