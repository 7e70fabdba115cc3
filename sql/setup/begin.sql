-- Opens every migration: waits for any other, and makes the table that records them.
select pg_advisory_xact_lock(x'5369676e616c0000'::bigint);
-- Function files are loaded in the order of their paths, not of their calls.
set local check_function_bodies = off;
set local statement_timeout = 0;
set local idle_in_transaction_session_timeout = '30s';

do $$
begin
    if current_setting('server_version_num')::integer < 150000 then
        raise 'Signalbox needs PostgreSQL 15 or later, and this is %', current_setting('server_version') using errcode = 'SB400';
    elsif current_setting('server_encoding') <> 'UTF8' then
        raise 'Signalbox needs a database with encoding UTF8, and this one has %', current_setting('server_encoding') using errcode = 'SB400';
    end if;
    if to_regnamespace('signalbox') is null then
        create schema signalbox;
        -- "$user" in the search path would now put this role's own tables here, and these in front of its own.
        if current_user = 'signalbox' and 'signalbox' = any (current_schemas(false)) then
            perform set_config('search_path', array_to_string(array(
                select quote_ident(name) from unnest(current_schemas(false)) name where name <> 'signalbox'), ', '), true);
            execute format('alter role signalbox in database %I set search_path from current', current_database());
        end if;
    end if;
    if to_regclass('signalbox.migrations') is null then
        create table signalbox.migrations (
            version       integer primary key,
            applied_at    timestamptz not null default now(),
            -- Of the function and view files that were loaded last.
            code_checksum text
        );
    end if;
end
$$;
