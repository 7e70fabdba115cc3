-- A floor for the order workflow: the least that PostgreSQL has to do to start an execution for each order, let it wait,
-- resume it with its payment, emit an event and finish, 500 to a statement. It keeps the rows and indexes that history
-- needs and has no fencing, counters or filters beyond one field.
create table event (id uuid primary key default gen_random_uuid(), seq bigserial, at timestamptz default now(), name text collate "C", payload jsonb);
create index on event (at, seq);
create index on event (name, seq);
create table run (id bigserial primary key, event_id uuid unique);
create table job (run_id bigint primary key, claims integer default 0) with (fillfactor = 45);
create table wait (run_id bigint primary key, hash bigint, invoice jsonb, deadline timestamptz);
create index on wait (hash);
create index on wait (deadline);
create table seen (hash bigint, event_id uuid);
create index on seen (hash);
create table step (run_id bigint, name text collate "C", event_id uuid, primary key (run_id, name));
create index on step (event_id);
create table outcome (run_id bigint primary key, at timestamptz default now());

create procedure prepare(p_count integer) language sql as $$
    insert into event (name, payload)
    select case when n <= p_count then 'order.placed' else 'invoice.paid' end,
           jsonb_build_object('invoiceId', 'inv-' || n % p_count, 'currency', 'EUR', 'total', n)
    from generate_series(1, 2 * p_count) n
$$;

create procedure work() language plpgsql as $$
declare
    v_count integer := (select count(*) from event where name = 'order.placed');
    v_runs  bigint[];
begin
    set jit = off;
    set enable_seqscan = off;
    for v_after in 0 .. 2 * v_count - 1 by 500 loop
        if v_after < v_count then
            with started as (insert into run (event_id) select id from event where name = 'order.placed' and seq > v_after and seq <= v_after + 500 returning id),
                 queued as (insert into job select id from started)
            select array_agg(id) into v_runs from started;
        else
            with paid as materialized (
                select id, payload -> 'invoiceId' as invoice, jsonb_hash_extended(payload -> 'invoiceId', 0) as hash
                from event where name = 'invoice.paid' and seq > v_after and seq <= v_after + 500
            ), noted as (insert into seen select hash, id from paid),
            met as materialized (select w.run_id, p.id from paid p, lateral (select run_id from wait where hash = p.hash and invoice = p.invoice offset 0) w),
            taken as (insert into step select run_id, 'payment', id from met),
            queued as (insert into job select run_id from met)
            select array_agg(run_id) into v_runs from met;
            delete from wait where run_id = any (v_runs);
        end if;
        commit;
        update job set claims = claims + 1 where run_id = any (v_runs);
        commit;
        delete from job where run_id = any (v_runs);
        if v_after < v_count then
            insert into wait
            select r.id, jsonb_hash_extended(e.invoice, 0), e.invoice, now() + '3 days'
            from run r, lateral (select payload -> 'invoiceId' as invoice from event where id = r.event_id offset 0) e where r.id = any (v_runs);
        else
            insert into event (name, payload)
            select 'order.released', (select payload from event where id = s.event_id) from step s where s.run_id = any (v_runs);
            insert into step select unnest(v_runs), 'release';
            insert into outcome select unnest(v_runs);
        end if;
        commit;
    end loop;
end
$$;

create function finished() returns bigint language sql as $$ select count(*) from event where name = 'order.released' $$;
