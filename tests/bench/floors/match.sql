-- A floor for matching: 50,000 queued events each find one of many waits by a hash of two fields, mark it and queue its
-- execution, 1,000 to a statement. It records no step, keeps no look-back index and deletes no wait.
create table event (id bigint primary key, payload jsonb);
create table queued (event_id bigint primary key);
create table wait (id bigint primary key, event_id bigint) with (fillfactor = 70);
create table probe (hash bigint, wait_id bigint);
create table job (id bigserial primary key, wait_id bigint, event_id bigint);

create function hash_of(p_payload jsonb) returns bigint language sql immutable as $$
    select jsonb_hash_extended(p_payload -> 'invoiceId', 1) # jsonb_hash_extended(p_payload -> 'currency', 2)
$$;

create procedure prepare(p_waits integer) language plpgsql as $$
begin
    insert into wait select generate_series(1, p_waits);
    insert into probe select hash_of(jsonb_build_object('invoiceId', 'inv-' || id, 'currency', 'EUR')), id from wait;
    create index on probe (hash);
    insert into event
    select n, jsonb_build_object('invoiceId', 'inv-' || n * 7919 % 50000 * (p_waits / 50000) + 1, 'currency', 'EUR', 'total', n)
    from generate_series(1, 50000) n;
    insert into queued select id from event;
end
$$;

create procedure work() language plpgsql as $$
begin
    set jit = off;
    set enable_seqscan = off;
    for batch in 1 .. 50 loop
        with taken as (delete from queued where event_id = any (array(select event_id from queued order by 1 limit 1000)) returning event_id),
        met as (
            update wait w set event_id = t.event_id
            from taken t, lateral (select p.wait_id from event e, probe p where e.id = t.event_id and p.hash = hash_of(e.payload) offset 0) p
            where w.id = any (array[p.wait_id]) and w.event_id is null
            returning w.id, w.event_id
        )
        insert into job (wait_id, event_id) select * from met;
        commit;
    end loop;
end
$$;

create function finished() returns bigint language sql as $$ select count(*) from job $$;
